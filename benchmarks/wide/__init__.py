"""Times each feature, small and large, through the interfaces that people use."""

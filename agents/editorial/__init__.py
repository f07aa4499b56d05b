"""The article and its evidence as plain values. Nothing here does I/O."""

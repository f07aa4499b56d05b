"""The model providers: Gemini, and servers with OpenAI's API."""

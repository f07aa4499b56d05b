"""The router's eval set. `adk eval` looks here for a module called `agent`."""

from agents.evals import agent

__all__ = ["agent"]

"""A stand-in for the model: extractive, deterministic, and no guide to the quality of prose."""

from bot.sandbox.model.server import SIMULATED, Call, Fault, Pace, StandInModel

__all__ = ["SIMULATED", "Call", "Fault", "Pace", "StandInModel"]

"""A stand-in for the model: extractive, deterministic, and no guide to the quality of prose."""

from bot.sandbox.model.faults import ChatServer, Fault
from bot.sandbox.model.pace import SIMULATED, Pace
from bot.sandbox.model.server import Call, StandInModel

__all__ = ["SIMULATED", "Call", "ChatServer", "Fault", "Pace", "StandInModel"]

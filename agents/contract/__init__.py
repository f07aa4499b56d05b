"""What passes between the flow and a front end: a Request in; Effects and Progress out."""

from agents.contract.controls import Controls, Halt, Progress, Task
from agents.contract.effects import (
    ChangeStyle,
    CloseGate,
    Effect,
    File,
    Gate,
    ListPiece,
    Outcome,
    Publish,
    Reply,
    ReplyKind,
    SetTimer,
    Standing,
)
from agents.contract.requests import (
    Action,
    Attachment,
    Person,
    PieceLink,
    Remark,
    Request,
    may_sign_off,
)

__all__ = [
    "Action",
    "Attachment",
    "ChangeStyle",
    "CloseGate",
    "Controls",
    "Effect",
    "File",
    "Gate",
    "Halt",
    "ListPiece",
    "Outcome",
    "Person",
    "PieceLink",
    "Progress",
    "Publish",
    "Remark",
    "Reply",
    "ReplyKind",
    "Request",
    "SetTimer",
    "Standing",
    "Task",
    "may_sign_off",
]

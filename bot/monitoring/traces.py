"""Exports OpenTelemetry traces if the standard OTEL_* settings name a collector."""

import os
from collections.abc import Sequence

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import Event, ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExportResult

from agents.errors import SetupError
from agents.messages import in_english


def configure(*, with_text: bool) -> None:
    """Starts the exporter. Spans that are still buffered are sent when the process exits."""
    if not _otlp("ENDPOINT") or os.environ.get("OTEL_TRACES_EXPORTER") == "none":
        return
    if _otlp("PROTOCOL") not in (None, "http/protobuf"):
        raise SetupError(in_english("serve.otlp_protocol"))
    os.environ.setdefault("ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS", "false")
    if "service.name" not in os.environ.get("OTEL_RESOURCE_ATTRIBUTES", ""):
        os.environ.setdefault("OTEL_SERVICE_NAME", "copydesk")
    provider = TracerProvider()
    exporter = OTLPSpanExporter() if with_text else _WithoutErrorText()
    provider.add_span_processor(BatchSpanProcessor(exporter))
    trace.set_tracer_provider(provider)


def _otlp(name: str) -> str | None:
    names = f"OTEL_EXPORTER_OTLP_TRACES_{name}", f"OTEL_EXPORTER_OTLP_{name}"
    return next(filter(None, map(os.environ.get, names)), None)


class _WithoutErrorText(OTLPSpanExporter):
    """An exporter that drops errors' messages from spans, since they can quote an article."""

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        return super().export([_without_error_text(span) for span in spans])


def _without_error_text(span: ReadableSpan) -> ReadableSpan:
    def bare(event: Event) -> Event:
        kind = (event.attributes or {}).get("exception.type")
        return Event(event.name, {"exception.type": kind}, event.timestamp) if kind else event

    return ReadableSpan(
        name=span.name,
        context=span.context,
        parent=span.parent,
        resource=span.resource,
        attributes=span.attributes,
        events=[bare(event) for event in span.events],
        links=span.links,
        kind=span.kind,
        status=trace.Status(span.status.status_code),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=span.instrumentation_scope,
    )

"""Logs, metrics and traces, and what must never be in them."""

import json
import subprocess
import sys

import aiohttp
from aiohttp import web
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from bot.sandbox.model import Fault
from bot.sandbox.serving import serving
from bot.store.keys import key
from tests.scenarios.replicas import free_port

TOPIC = "How do small harbours schedule planted pilots?"
KEY = "planted-model-key"
FAILURES = """
import asyncio, logging, os, sys, warnings
import pydantic, structlog
from bot.monitoring import logs

logs.configure(with_text=sys.argv[1] == "True")
text, library = os.environ["TEXT"], logging.getLogger("library")
library.warning("cannot parse %s: %s", text, OSError(text))
library.warning(f"cannot send {text} to %s", "anyone")
warnings.warn(text)
try:
    pydantic.TypeAdapter(dict[int, int]).validate_python({text: text})
except ValueError as error:
    structlog.get_logger("bot").error("not acknowledged", error=repr(error))
    logging.getLogger("agents").warning("A step failed: %r", error)
    raise ExceptionGroup(text, [KeyError(text)]) from error
"""


async def scrape(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {(it.name, *it.labels.values()): it.value for each in families for it in each.samples}


async def test_a_process_reports_its_work_and_failures_but_no_text_or_secret(
    replicas, thread, model, redis, idle
):
    exports = []

    async def collect(request):
        exports.append(await request.read())
        return web.Response()

    collector = web.Application(client_max_size=2**24)
    collector.router.add_post("/v1/traces", collect)
    async with serving(collector) as url:
        port = free_port()
        settings = {"OTEL_EXPORTER_OTLP_ENDPOINT": url, "COPYDESK_METRICS_PORT": port}
        bot = await replicas.start(process=True, GOOGLE_API_KEY=KEY, **settings)
        model.script("plan", Fault(400, message=f"{KEY} may not ask {TOPIC}"))
        await thread.click(await thread.button("retry", after=await thread.mention(TOPIC)), "retry")
        gate = await thread.gate()
        await idle()

        release = model.hold("route")
        await thread.say("What can you do?")
        await thread.until(lambda: "What can you" in model.calls_to("route")[-1].prompt)
        metrics = await scrape(port)
        release.set()
        await idle()
        async with aiohttp.request("GET", f"{bot.address}/metrics") as response:
            assert response.status == 404

        # Damaged texts make pydantic quote them, in an error that passes through ADK.
        [artifacts] = await redis.keys(key("artifacts") + ":*")
        for field in await redis.hkeys(artifacts):
            if field.startswith(b"part"):
                await redis.hset(artifacts, field, json.dumps({"text": TOPIC}))
        await thread.click(gate, "approve")
        await thread.until(lambda: "the turn crashed" in replicas.log)
        assert await bot.stop() == 0

    assert metrics["copydesk_queue_depth",] == 1
    assert metrics["copydesk_queue_age_seconds",] > 0
    assert metrics["copydesk_stage_seconds_count", "research"] == 2
    assert metrics["copydesk_tokens_total", "gemini-3.8-flash"] > 0
    assert metrics["copydesk_failures_total", "refused"] == 1

    lines = [json.loads(line) for line in replicas.log.splitlines() if line]
    [refusal] = [line for line in lines if "A step failed" in line["event"]]
    assert "400" in refusal["event"]
    from_adk = [line for line in lines if line["logger"].startswith("google_adk")]
    assert any("ValidationError" in line.get("exception", "") for line in from_adk)
    assert all(thread.root.ts in line["thread"] and line["turn"] for line in (refusal, *from_adk))

    traces = "".join(str(ExportTraceServiceRequest.FromString(body)) for body in exports)
    assert all(word in traces for word in ("copydesk", "research", "STATUS_CODE_ERROR"))
    for private in ("planted", "small harbours", "xoxb-"):
        assert private not in replicas.log + traces + str(metrics)


def failures_logged(monkeypatch, *, with_text):
    monkeypatch.setenv("TEXT", "embargoed words, first-secret, redis://:second-secret@store")
    monkeypatch.setenv("COPYDESK_A2A_OUTSIDE_TOKENS", "https://agent.example=first-secret")
    command = sys.executable, "-c", FAILURES, str(with_text)
    return subprocess.run(command, capture_output=True, text=True).stderr


def test_no_kind_of_failure_brings_text_into_the_log(monkeypatch):
    log = failures_logged(monkeypatch, with_text=False)

    assert len([json.loads(line) for line in log.splitlines()]) == 6
    assert "embargoed" not in log
    assert all(clue in log for clue in ("<string>:9", "OSError(", "int_parsing", "KeyError"))


def test_text_can_be_asked_for_but_secrets_cannot(monkeypatch):
    log = failures_logged(monkeypatch, with_text=True)

    assert "embargoed" in log
    assert ("first-secret" in log, "second-secret" in log) == (False, False)

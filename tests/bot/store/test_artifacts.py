import asyncio

import pytest
from google.adk.artifacts import InMemoryArtifactService
from google.adk.artifacts.artifact_util import get_artifact_uri
from google.adk.errors.input_validation_error import InputValidationError
from google.genai.types import Part
from hypothesis import given, settings
from hypothesis import strategies as st
from redis.asyncio import Redis

from bot.store.adk.artifacts import RedisArtifactService

THREAD = {"app_name": "desk", "user_id": "team", "session_id": "thread"}
SCOPES = [
    {"app_name": "desk", "user_id": "aa", "session_id": "bb:cc"},
    {"app_name": "desk", "user_id": "aa:bb", "session_id": "cc"},
    {"app_name": "desk", "user_id": "aa", "session_id": None},
]
filenames = st.sampled_from(["steps/abc", "user:steps/abc", '0:港 "*'])


parts = st.one_of(
    st.builds(Part, text=st.text(max_size=5).map(lambda text: text * 200)),
    st.builds(
        Part.from_bytes, data=st.binary(max_size=4), mime_type=st.just("application/octet-stream")
    ),
    st.sampled_from([{}, {"fileData": {"fileUri": "gs://a/b", "mimeType": "image/png"}}]),
)
steps = st.tuples(
    st.sampled_from(["save", "save", "save", "delete", "look"]),
    st.sampled_from(SCOPES),
    filenames,
    parts,
    st.none() | st.dictionaries(st.text(max_size=2), st.none() | st.integers(), max_size=2),
    st.none() | st.integers(-1, 2),
)


async def outcome(call):
    try:
        return await call
    except InputValidationError:
        return "refused"


async def play(service, action, scope, filename, part, metadata, version):
    where = {**scope, "filename": filename}
    saved = None
    if action == "save":
        saved = await outcome(
            service.save_artifact(**where, artifact=part, custom_metadata=metadata)
        )
    elif action == "delete":
        await service.delete_artifact(**where)
    described = [
        await service.get_artifact_version(**where, version=version),
        *await service.list_artifact_versions(**where),
    ]
    return (
        saved,
        await outcome(service.load_artifact(**where, version=version)),
        await service.list_artifact_keys(**scope),
        await service.list_versions(**where),
        [one and (one.version, one.mime_type, one.custom_metadata) for one in described],
    )


@pytest.fixture
def service(redis):
    return RedisArtifactService(redis)


@settings(max_examples=20)
@given(script=st.lists(steps, min_size=8, max_size=20))
async def test_it_behaves_like_the_in_memory_service(redis_url, script):
    async with Redis.from_url(redis_url) as client:
        await client.flushall()
        ours, reference = RedisArtifactService(client), InMemoryArtifactService()
        for step in script:
            assert await play(ours, *step) == await play(reference, *step)


async def test_saves_at_the_same_time_each_get_a_version(service):
    draft = {**THREAD, "filename": "draft"}
    saves = (service.save_artifact(**draft, artifact=Part(text=str(n))) for n in range(20))

    for n, version in enumerate(await asyncio.gather(*saves)):
        assert await service.load_artifact(**draft, version=version) == Part(text=str(n))


async def test_deleting_every_artifact_leaves_no_keys(service, redis):
    names = "steps/a", "steps/a", "user:style"
    for filename in names:
        await service.save_artifact(**THREAD, filename=filename, artifact=Part(text="x"))

    for filename in names:
        await service.delete_artifact(**THREAD, filename=filename)

    assert await redis.dbsize() == 0


async def test_a_link_to_another_artifact_is_refused(service):
    link = Part.from_uri(
        file_uri=get_artifact_uri(**THREAD, filename="draft", version=0), mime_type="text/plain"
    )
    with pytest.raises(InputValidationError):
        await service.save_artifact(**THREAD, filename="link", artifact=link)


@pytest.mark.parametrize("lines", [100, 5000, 100_000])
async def test_a_long_text_is_stored_small_and_comes_back_whole(service, redis, lines):
    part = Part(text="".join(f"Ship {n} came in.\n" for n in range(lines)))

    await service.save_artifact(**THREAD, filename="page", artifact=part)

    assert await service.load_artifact(**THREAD, filename="page") == part
    [name] = await redis.keys("*:artifacts:*")
    assert sum(map(len, await redis.hvals(name))) < len(part.text) / 3

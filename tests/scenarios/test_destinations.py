"""The destinations file: its mistakes, `doctor`, and a site that repeats its secret."""

import pytest
import yaml
from aiohttp import web

from bot.sandbox.serving import serving
from tests.scenarios.commands import copydesk

SECRET = "abcd efgh ijkl mnop"
SITE = {"kind": "wordpress", "user": "editor", "secret_env": "SITE_PASS"}


@pytest.fixture
def file(environment, tmp_path):
    environment.update(COPYDESK_DESTINATIONS=tmp_path / "destinations.yml", SITE_PASS=SECRET)
    return environment["COPYDESK_DESTINATIONS"]


async def test_each_mistake_in_the_file_is_named_and_no_value_is(environment, file):
    here = SITE | {"url": "http://127.0.0.1:1"}
    entries = {
        "one": here | {"kind": "ghost"},
        "two": here | {"secret_env": "pasted-by-mistake"},
        "three": here | {"token": "pasted-by-mistake"},
        "four": SITE | {"url": "http://blog.invalid"},
        "two words": here,
    }
    file.write_text(yaml.safe_dump(entries))

    status, said = await copydesk(environment, "doctor")

    assert status == 1
    assert "pasted-by-mistake" not in said
    for mistake in ("one: kind must", "two: secret_env", "three.token", "four: http", "two words"):
        assert f"COPYDESK_DESTINATIONS is wrong: {mistake}" in said


REPOSITORY = {"kind": "gitea", "url": "http://127.0.0.1:1", "repository": "a/b", "secret_env": "A"}


@pytest.mark.parametrize(
    ("entries", "advice"),
    [
        (REPOSITORY, "start with a name"),
        ({"destinations": {"site": REPOSITORY}}, "destinations: remove this line"),
        ({"site": REPOSITORY | {"path": "content/posts/"}}, "site.path: must name the post's file"),
        ({"site": REPOSITORY | {"repository": "b"}}, "site.repository: must be owner/name"),
        ({"site": REPOSITORY | {"url": "127.0.0.1"}}, "site.url: must be a whole address"),
    ],
)
async def test_a_common_slip_is_told_how_to_mend_it(environment, file, entries, advice):
    file.write_text(yaml.safe_dump(entries))

    _, said = await copydesk(environment, "doctor")

    assert said.count("COPYDESK_DESTINATIONS is wrong") == 1
    assert advice in said


async def test_a_refusal_names_its_cause_and_never_the_secret(environment, file, thread, replicas):
    methods = []

    async def refuse(request):
        methods.append(request.method)
        said = {"message": f"&lt;!channel&gt; bad: {SECRET} {request.headers['Authorization']}"}
        return web.json_response(said, status=401)

    (app := web.Application()).router.add_route("*", "/{path:.*}", refuse)
    async with serving(app) as url:
        file.write_text(yaml.safe_dump({"site": SITE | {"url": url}}))
        status, said = await copydesk(environment, "doctor")
        assert (status, set(methods)) == (1, {"GET"})
        await thread.reach_signoff()
        await thread.click(await thread.button("publish"), "publish")
        refusal = (await thread.button("retry")).shown

    assert all(
        "did not accept the secret" in it and it.count("hidden") == 2 for it in (said, refusal)
    )
    assert SECRET not in said + refusal + replicas.log
    assert "<!channel>" not in refusal

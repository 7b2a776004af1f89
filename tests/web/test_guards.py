from urllib.parse import urlsplit

import httpx
import pytest

from pacsym.web.state import State
from pacsym.web.work import Workers


def long_derivation(lines):
    return "\n".join(f"$$(1-eps/{k})^m<=exp(-m*eps/{k})$$" for k in range(2, lines + 2))


@pytest.mark.parametrize("host", ["elsewhere.invalid", "127.0.0.1.invalid", "elsewhere.invalid@127.0.0.1", "[::1"])
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/static/page.css", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize("host", ["localhost:1234", "LOCALHOST", "[::1]:80"])
def test_the_loopback_names_are_served(client, host):
    assert client.get("/static/page.css", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_requests_made_by_another_site_are_refused(client, method, headers):
    assert client.request(method, "/grade", headers=headers).status_code == 403


def test_a_link_from_another_site_may_be_followed(client):
    assert client.get("/grade", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).is_success


@pytest.mark.parametrize("name", ["private.toml", "./private.toml", "private", "-"])
@pytest.mark.parametrize("path", ["/", "/check", "/reading", "/grade", "/plot.svg"])
def test_a_path_in_a_request_is_never_opened(client, path, name):
    reply = client.get(path, params={"problem": name, "kind": "ladder", "answer": "1/eps", "example": "on"})
    assert "no built-in problem called" in reply.text
    assert "Private" not in reply.text


def test_an_uploads_name_is_never_opened(client):
    reply = client.post("/grade", files={"file": ("private.toml", b"")})
    assert reply.status_code == 422
    assert "Private" not in reply.text


@pytest.mark.parametrize("path", ["/static/..%2Fapp.py", "/static/base.html", "/private.toml", "/plot.py"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_oversized_requests_are_refused(client):
    assert client.post("/grade", files={"file": ("class.csv", b"x" * 5_000_001)}).status_code == 413
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    chunks = iter([start, *[b"x" * 100_000] * 51])
    reply = client.post("/grade", content=chunks, headers={"Content-Type": "multipart/form-data; boundary=b"})
    assert reply.status_code == 413
    assert client.get("/check", extensions={"target": b"/check?steps=" + b"x" * 200_000}).status_code == 414


def test_a_malformed_upload_is_refused(client):
    reply = client.post("/grade", content=b"rubbish", headers={"Content-Type": "multipart/form-data; boundary=b"})
    assert reply.status_code == 400


def test_no_script_but_the_pages_own_may_run(client):
    assert "script-src 'self';" in client.get("/grade").headers["Content-Security-Policy"]


def test_a_port_in_use_is_named(site, run):
    done = run("serve", "--port", urlsplit(site).port)
    assert done.returncode == 2
    assert "is in use" in done.stderr


def test_work_past_the_deadline_gets_a_message_and_the_server_goes_on(start_server):
    with start_server("--seconds", "1", "--allow-host", "lab.invalid") as address:
        reply = httpx.get(f"{address}/check", params={"steps": long_derivation(900)}, timeout=120, trust_env=False)
        assert (reply.status_code, "ran out of time" in reply.text) == (503, True)
        assert httpx.get(f"{address}/static/page.js", headers={"Host": "lab.invalid"}, trust_env=False).is_success


def test_a_hard_input_stalls_nobody_and_equal_requests_share_their_work():
    workers = Workers(seconds=600)
    hard = State.of([("steps", long_derivation(4000))])
    try:
        stuck = workers.start("check.steps", hard)
        assert "Invalid" in workers.start("check.verdict", State.of([("answer", "1/eps")])).result(300)["html"]
        assert not stuck.done()
        assert workers.start("check.steps", hard) is stuck
    finally:
        workers.close()

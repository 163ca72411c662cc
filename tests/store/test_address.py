import pytest
from hypothesis import given
from hypothesis import strategies as st

from contest.errors import BadInputError
from contest.store.address import SCHEMES, parse_address


@pytest.mark.parametrize(
    ("url", "shown", "expected"),
    [
        ("redis://", "localhost:6379", {"kind": "single", "db": 0, "replicas": 0, "tls": None}),
        (" redis://[::1]:7/3\n", "::1:7", {"db": 3}),
        ("redis://me:p%2F%40@h", "h:6379", {"login": {"username": "me", "password": "p/@"}}),
        ("redis://:p@ss@h", "h:6379", {"login": {"username": None, "password": "p@ss"}}),
        ("unix:///a%20b/r.sock?db=2", "/a b/r.sock", {"nodes": [], "db": 2}),
        ("rediss://h?ssl_check_hostname=false", "h:6379", {"tls": {"ssl_check_hostname": False}}),
        ("redis+sentinel://a,b:1/maso/2", "a:26379, b:1", {"name": "maso", "db": 2}),
        ("redis+cluster://a?settings=attested", "a:6379", {"replicas": None, "attested": True}),
        ("redis+sentinel://a/maso?replicas=0", "a:26379", {"replicas": 0}),
        ("rediss+cluster://a:1,b:2", "a:1, b:2", {"tls": {"ssl_check_hostname": True}}),
    ],
)
def test_a_url_is_read(url, shown, expected):
    address = parse_address(url)
    assert str(address) == shown
    assert {name: getattr(address, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("hush:6379", "must begin with"),
        ("http://:hush@h", "must begin with"),
        ("redis://:hush/more@h", "%2F"),
        ("redis://me:123/hush@h", "%2F"),
        ("redis://:hush?more@h", "%3F"),
        ("redis://:hush#more@h", "%23"),
        ("redis://:[hush@h", "%5B"),
        ("redis://:hush", "a colon and a port"),
        ("redis://h:99999", "a colon and a port"),
        ("redis://h?password=a&hush", "only options"),
        ("redis://h?retry_on_timeout=true", "only options"),
        ("redis://h?settings=hush", "only be attested"),
        ("redis://h/hush", "whole number"),
        ("redis://h?ssl_ca_certs=ca.pem", "need rediss"),
        ("rediss://h?ssl_cert_reqs=hush", "none, optional or required"),
        ("redis://a,b", "several servers"),
        ("redis+sentinel://:hush@a,b", "primary's name"),
        ("redis+cluster://a/1", "only database 0"),
    ],
)
def test_a_bad_url_gets_advice_and_is_never_quoted(url, advice):
    with pytest.raises(BadInputError, match=advice) as caught:
        parse_address(url)
    assert "hush" not in str(caught.value)


@given(st.sampled_from(sorted(SCHEMES)), *[st.text(":/@?#&=[],%1aé℀ \n", max_size=4)] * 2)
def test_no_password_is_shown_however_it_is_typed(scheme, before, after):
    try:
        address = parse_address(f"{scheme}://:{before}hush{after}@host/0")
    except BadInputError as error:
        shown = str(error)
    else:
        shown = f"{address} {address!r}"
    assert "hush" not in shown

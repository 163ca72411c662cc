"""Prints a pack in memory."""

from msgspec.structs import replace

from contest.printouts.order import Order
from contest.printouts.pack import Pack
from contest.printouts.pack.codes import slip_code
from contest.referee.offline import OfflineReferee
from contest.store.credentials import current_keys

ADDRESS = "http://192.168.1.10:8000"


def printed(state, *pages, files=None, **order):
    order = Order("pack", pages=pages, **{"address": ADDRESS} | order)
    planned = Pack(state, order, current_keys(b"secret", state), files and files.get)
    return {each.name: each.content for each in planned}


def state_of(setup, **changes):
    return OfflineReferee(replace(setup, **changes)).state


def codes(*pairs):
    return [slip_code(team, problem) for team, problem in pairs]

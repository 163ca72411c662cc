"""Prints the OpenAPI description, as `/openapi.json` serves it."""

import json

from contest.web.openapi import describe
from contest.web.routes import all_endpoints

if __name__ == "__main__":
    print(json.dumps(describe(all_endpoints())))

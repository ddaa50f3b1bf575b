"""Violations of GitHub's schemas, one line each."""

from graphql import GraphQLError, execute_sync, parse
from graphql import validate as validate_query

from . import documents


def validate(requests):
    """Check each of `hub.requests`, and the fake's reply to it. git traffic has no schema."""
    checks = {"rest": _rest, "graphql": _graphql}
    return [
        f"{request.method} {request.path}: {problem}"
        for request in requests
        if request.kind in checks
        for problem in checks[request.kind](request)
    ]


def validate_event(event):
    document = documents.events()
    name = "-".join(filter(None, (event.name, event.payload.get("action")))).replace("_", "-")
    if name not in document.operations:
        return [f"{name}: GitHub has no such event"]
    schema = document.json_schema(document.operations[name]["requestBody"])
    return [f"{name}: {problem}" for problem in document.problems(schema, event.payload)]


def _rest(request):
    document = documents.rest()
    operation = document.operations.get(f"{request.method} {request.route}")
    if operation is None:
        yield "not an operation that the fake serves"
        return
    yield from _query(document, operation, request.query)
    yield from _body(document, operation, request.body)
    if request.status is not None:
        yield from _reply(document, operation, request)


def _query(document, operation, query):
    parameters = map(document.resolve, operation.get("parameters", []))
    schemas = {
        parameter["name"]: parameter["schema"] for parameter in parameters if parameter["in"] == "query"
    }
    for name, text in query.items():
        if name not in schemas:
            yield f"unknown query parameter {name}"
            continue
        value = int(text) if schemas[name].get("type") == "integer" and text.isdecimal() else text
        yield from (
            f"query parameter {name} {problem}" for problem in document.problems(schemas[name], value)
        )


def _body(document, operation, body):
    described = operation.get("requestBody", {})
    schema = document.json_schema(described)
    if body is None:
        yield from ["the request needs a body"] if described.get("required") else []
    elif schema is None:
        yield "the request takes no body"
    else:
        yield from (f"request {problem}" for problem in document.problems(schema, body))
        yield from (f"request has unknown field {name}" for name in _unknown_fields(document, schema, body))


def _unknown_fields(document, schema, value):
    """GitHub ignores a misspelt field, and its schemas allow one."""
    schema = document.resolve(schema)
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from _unknown_fields(document, schema["items"], item)
    elif isinstance(value, dict) and "properties" in schema:
        for name, inner in value.items():
            known = schema["properties"].get(name)
            yield from [name] if known is None else _unknown_fields(document, known, inner)


def _reply(document, operation, request):
    response = operation["responses"].get(str(request.status))
    if response is None and request.status < 400:
        yield f"status {request.status} is not documented"
        return
    schema = response and document.json_schema(response)
    if not schema and request.status >= 400:  # most refusals are not listed by operation
        schema = {"$ref": "#/components/schemas/basic-error"}
    if schema and not isinstance(request.reply, bytes):
        yield from (f"reply {problem}" for problem in document.problems(schema, request.reply))


def _graphql(request):
    schema = documents.graphql()
    try:
        query = parse(request.body["query"])
    except GraphQLError as error:
        return [error.message]
    if errors := validate_query(schema, query):
        return [error.message for error in errors]
    # Running the query over the reply checks the variables, and then the reply's types and nulls.
    data = (request.reply or {}).get("data")
    result = execute_sync(
        schema, query, data, variable_values=request.body.get("variables"), field_resolver=_field
    )
    problems = [error.message for error in result.errors or [] if data or not error.path]
    if data and not problems and result.data != data:
        problems.append(f"the reply should be {result.data}, not {data}")
    return problems


def _field(source, info, **_):
    return (source or {}).get(info.path.key)

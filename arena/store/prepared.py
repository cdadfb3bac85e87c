"""Statements that every battle runs, compiled once and handed straight to the driver.

`Connection.execute` costs several times what the database does with such small rows.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

Values = Mapping[str, Any]


def write(connection: Connection, statement: ClauseElement, rows: Sequence[Values]) -> None:
    """Run `statement` for each of `rows`, which have the same keys. Those that are columns' names are set."""
    if rows:
        sql, in_order = _compile(statement, connection.dialect, tuple(rows[0]))
        run(connection, sql, [in_order(row) for row in rows])


def read_one(connection: Connection, statement: ClauseElement, values: Values) -> Sequence[Any] | None:
    """The first row, as the driver gives it."""
    sql, in_order = _compile(statement, connection.dialect, tuple(values))
    found = run(connection, sql, [in_order(values)]).fetchall()
    return found[0] if found else None


def run(connection: Connection, sql: str, rows: Sequence[Sequence[Any]]) -> DBAPICursor:
    """Inside the caller's transaction. Parameters are positional, and a failure raises what SQLAlchemy would."""
    failure = connection.dialect.loaded_dbapi.Error
    try:
        cursor = connection.connection.cursor()
        if len(rows) == 1:
            cursor.execute(sql, rows[0])
        else:
            cursor.executemany(sql, rows)
    except failure as error:
        raise DBAPIError.instance(sql, None, error, failure, dialect=connection.dialect) from error
    return cursor


@cache
def _compile(
    statement: ClauseElement, dialect: Dialect, keys: tuple[str, ...]
) -> tuple[str, Callable[[Values], list[Any]]]:
    compiled = statement.compile(dialect=dialect, column_keys=list(keys))
    assert isinstance(compiled, SQLCompiler) and compiled.positiontup is not None
    names, constants = compiled.positiontup, compiled.params
    return str(compiled), lambda values: [values[name] if name in values else constants[name] for name in names]

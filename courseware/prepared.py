"""The statements of a student's request, compiled once and run on the driver's own cursor.

SQLAlchemy still writes the SQL, converts the values and reports the errors. What is left out is its
work on each execution, which costs more than the driver's.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Dialect

from courseware.db import Session, require_transaction

Values = Mapping[str, Any]
_Converters = list[tuple[int, Callable[[Any], Any]]]


class Prepared:
    """Takes a statement, or a function of the dialect that builds one. It fills in no default."""

    def __init__(self, statement: Any) -> None:
        self._statement = statement
        self._by_dialect: dict[str, _Compiled] = {}

    def all(self, db: Session, values: Values) -> list[Any]:
        """The rows, as named tuples."""
        return self._run(db, [values])[0]

    def first(self, db: Session, values: Values) -> Any:
        rows = self.all(db, values)
        return rows[0] if rows else None

    def write(self, db: Session, *each: Values) -> int:
        """Run it with each set of values. Returns how many rows changed."""
        return self._run(db, each)[1]

    def _run(self, db: Session, each: Sequence[Values]) -> tuple[list[Any], int]:
        connection = db.connection()
        dialect = connection.dialect
        if (compiled := self._by_dialect.get(dialect.name)) is None:
            statement = self._statement(dialect) if callable(self._statement) else self._statement
            compiled = self._by_dialect[dialect.name] = _Compiled(statement, dialect)
        require_transaction(db, compiled.writes)
        return compiled.execute(connection, each)


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect) -> None:
        # Both drivers take parameters fastest by position.
        speller: Any = type(dialect)
        style = "qmark" if dialect.name == "sqlite" else "numeric_dollar"
        compiled = statement.compile(dialect=speller(paramstyle=style))
        self.writes = statement.is_dml
        self._sql, self._names = compiled.string, compiled.positiontup
        self._dialect, self._columns = dialect, list(statement.exported_columns)
        binds = {name: compiled.binds[name] for name in self._names}
        self._fixed = {name: bind.value for name, bind in binds.items() if bind.value is not None}
        self._inward = _converters(
            binds[name].type.dialect_impl(dialect).bind_processor(dialect) for name in self._names
        )
        self._outward: _Converters | None = None

    def execute(self, connection: Connection, each: Sequence[Values]) -> tuple[list[Any], int]:
        parameters = [self._parameters(values) for values in each]
        try:
            # A cursor that is kept remembers how to send and read its statement's types.
            if (cursor := connection.info.get(self)) is None:
                cursor = connection.info[self] = _new_cursor(connection)
            several = len(parameters) > 1
            connection.dispatch.before_cursor_execute(
                connection, cursor, self._sql, parameters, None, several
            )
            if several:
                cursor.executemany(self._sql, parameters)
            else:
                cursor.execute(self._sql, parameters[0])
            return self._rows(cursor) if self._columns else [], cursor.rowcount
        except BaseException as error:
            # As for any other statement, this also discards the pool's connections after an outage.
            connection._handle_dbapi_exception(error, self._sql, None, None, None)

    def _parameters(self, values: Values) -> list[Any]:
        named = {**self._fixed, **values} if self._fixed else values
        return _converted([named[name] for name in self._names], self._inward)

    def _rows(self, cursor: Any) -> list[Any]:
        if self._outward is None:
            dialect, described = self._dialect, cursor.description
            row: Any = namedtuple("row", [column[0] for column in described], rename=True)  # type: ignore[misc]
            self._make_row = row._make
            self._outward = _converters(
                column.type.dialect_impl(dialect).result_processor(dialect, code)
                for column, (_, code, *_) in zip(self._columns, described, strict=True)
            )
        return [self._make_row(_converted(list(row), self._outward)) for row in cursor.fetchall()]


def _new_cursor(connection: Connection) -> Any:
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        return driver.cursor()
    return connection.dialect.loaded_dbapi.RawCursor(driver)


def _converters(by_position: Iterable[Callable[[Any], Any] | None]) -> _Converters:
    return [(position, convert) for position, convert in enumerate(by_position) if convert]


def _converted(cells: list[Any], converters: _Converters) -> list[Any]:
    for position, convert in converters:
        if (cell := cells[position]) is not None:
            cells[position] = convert(cell)
    return cells

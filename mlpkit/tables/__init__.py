"""Your own table, from a file to inputs and a target, with a note of every change. Lesson 19.

files.py and workbooks.py turn a file into rows, and layout.py finds the table among them.
cells.py reads single values, columns.py reads whole columns, and doubts.py points out those that
would mislead a network. reading.py puts these steps together, and matching.py does so for a
test file.
"""

from mlpkit.tables.reading import column_names, read
from mlpkit.tables.table import Table

__all__ = ["Table", "column_names", "read"]

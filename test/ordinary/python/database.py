import sqlite3

writer, reader = sqlite3.connect("marks.db"), sqlite3.connect("marks.db")
assert writer.execute("pragma journal_mode = wal").fetchone() == ("wal",)
writer.executescript("create table marks (mark); insert into marks values (7); vacuum")
assert reader.execute("select mark from marks").fetchall() == [(7,)]
print("ok")

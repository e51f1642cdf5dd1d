// The input that was not used, and why.

function rejectedView() {
  const { counts, rejections } = manifest;
  const rows = rowsOf("rejected");
  const columns = [
    { name: "Source", cell: (row) => row.source },
    { name: "Line", cell: (row) => whole(row.line), numeric: true },
    { name: "Id", cell: (row) => row.id, optional: true },
    { name: "Reason", cell: (row) => row.reason },
  ];
  return [
    heading("Rejected input", "Every document that was read is either used or rejected for a reason."),
    figures(["read", "used", "rejected"].map((kind) => [kind, whole(counts[kind])])),
    counts.rejected
      ? card(
          "Reasons",
          bars(
            Object.entries(rejections).sort((a, b) => b[1] - a[1]),
            whole,
          ),
        )
      : empty("Nothing was rejected."),
    rows.length > 0 &&
      card(
        "Documents",
        rows.length < counts.rejected &&
          note(`The first ${whole(rows.length)}. The run's table “rejected” has them all.`),
        table(columns, rows, 50),
      ),
  ];
}

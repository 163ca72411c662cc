// Where two sheets differ.

/** The cells, each `[row, column]`, in which two sheets of nine rows differ. */
export function cellsDiffering(one, other) {
  return one.flatMap((marks, r) =>
    [...marks].flatMap((mark, c) => (mark === other[r][c] ? [] : [[r + 1, c + 1]])),
  );
}

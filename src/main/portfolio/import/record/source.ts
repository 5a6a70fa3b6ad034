/** Where an entry or a holding came from. */
export interface Source {
  readonly line: number;
  /** The row as it was written. */
  readonly written: string;
}

/** Sets one row aside for the user to mend. The message is a sentence about that row. */
export class RowProblem extends Error {}

/** The parts of a call's problem, where the window words it differently or offers answers. */
export const PROBLEM_PARTS = `
  ALTER TABLE calls ADD COLUMN problem_json TEXT;
`;

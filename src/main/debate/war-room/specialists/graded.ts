import type { Cited } from '../../draft';
import type { Reading } from './specialist';

export type Grade = [applies: boolean, name: string, contribution: number, why: string];

/** The reading of the first grade that applies. */
export function graded(claim: Cited, grades: readonly Grade[]): Reading | null {
  const grade = grades.find(([applies]) => applies);
  if (!grade) return null;
  const [, name, contribution, why] = grade;
  return { name, contribution, claim, why };
}

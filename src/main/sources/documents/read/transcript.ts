import type { Block } from './parsed-document';
import type { Paragraph } from './pieces';
import { sentencesOf } from './sentences';

const WORD = String.raw`(?:\p{Lu}\.){1,2}|(?:Dr|Mr|Ms|Jr)\.|\p{Lu}[\p{L}'’-]*`;
const NAME = `Operator|(?:${WORD})(?: (?:${WORD}|van|von|de|der|da)){1,3}`;
const ALONE = new RegExp(`^(${NAME}):?$`, 'u');
const WITH_ROLE = new RegExp(
  `^(${NAME})(?: (?:--?|[–—]) |, | \\()([^.?!]{2,100}?(?:\\b(?:Inc|Co|Corp|Ltd)\\.)?)\\)?:?$`,
  'u',
);
const SPEAKING = new RegExp(`^(${NAME})(?: (?:--?|[–—]) ([^:]{2,80})| \\(([^()]{2,80})\\))?: (.+)$`, 'u');
const PART =
  /^(?:contents|prepared remarks|questions? ?(?:-|and|&|-and-) ?answers?(?: session)?|(?:company |conference call |call )participants|presentation):?$/i;
const FEWEST_TURNS = 3;
const SHORTEST_UNFINISHED = 40;

const ROLE =
  /^(?=[^.?!]{3,90}$).*\b(?:Officer|President|Director|Relations|Analyst|Chair(?:man|woman)?|Founder|C[EFOT]O)\b/;

type Said = Pick<Paragraph, 'text' | 'page'>;

/** Joins a name and its role where they stand on lines of their own, with or without `--` between. */
function withRolesJoined(lines: readonly Said[]): Said[] {
  const joined: Said[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line, next = '', after = ''] = [lines[at] as Said, lines[at + 1]?.text, lines[at + 2]?.text];
    const isBare = ALONE.test(line.text) && line.text !== 'Operator' && !PART.test(line.text);
    const role = next === '--' ? after : isBare && ROLE.test(next) ? next : null;
    joined.push(role === null ? line : { ...line, text: `${line.text} -- ${role.replaceAll('.', '')}` });
    if (role !== null) at += next === '--' ? 2 : 1;
  }
  return joined;
}

/** Some sites lose the space in a speaker's name, which the list of participants still has. */
function withNamesMended(lines: readonly Said[]): Said[] {
  const names = new Map(
    lines
      .flatMap(({ text }) => WITH_ROLE.exec(text)?.[1] ?? [])
      .map((name) => [name.replaceAll(' ', ''), name]),
  );
  return lines.map((line) => ({ ...line, text: names.get(line.text) ?? line.text }));
}

/** Headings look like names too, but only speakers come back. */
function isCall(front: string, turns: ReadonlyMap<string, number>): boolean {
  const returns = [...turns.values()].reduce((sum, count) => sum + count - 1, 0);
  if (turns.has('Operator')) return turns.size > 1;
  if (/\btranscript|(?:earnings|conference) call\b/i.test(front)) return turns.size > 1;
  return returns >= Math.max(FEWEST_TURNS, turns.size);
}

/** A call's paragraphs, each with its speaker as the section. Null if the text is no transcript. */
export function blocksOfTranscript(given: readonly Said[]): Block[] | null {
  const lines = withNamesMended(withRolesJoined(given));
  const count = (...forms: RegExp[]): number =>
    lines.filter(({ text }) => forms.some((form) => form.test(text))).length;
  // Where names stand on lines of their own, `Data Center: …` is a speaker's words.
  const inline = count(SPEAKING) * 2 >= count(ALONE, WITH_ROLE);
  const roles = new Map<string, string>();
  const turns = new Map<string, number>();
  const blocks: Block[] = [];
  let speaker: string | null = null;
  for (const { text: line, page } of lines) {
    const [, name, dashed, bracketed, words] =
      (inline ? SPEAKING.exec(line) : null) ?? WITH_ROLE.exec(line) ?? ALONE.exec(line) ?? [];
    const role = dashed ?? bracketed;
    if (name && role) roles.set(name, role);
    speaker = PART.test(line) ? null : (name ?? speaker);
    const text = name ? words : line;
    // What is short and no sentence is the site's own: a menu, a price or a rating.
    if (!text || (!words && text.length < SHORTEST_UNFINISHED && !/[.?!%\]"”]$|\$/.test(text))) continue;
    if (speaker === null && text.length < SHORTEST_UNFINISHED) continue;
    const section: string | null = speaker && [speaker, roles.get(speaker)].filter(Boolean).join(', ');
    if (speaker && section !== blocks.at(-1)?.section) turns.set(speaker, (turns.get(speaker) ?? 0) + 1);
    blocks.push({ page, section, heading: null, passages: sentencesOf(text) });
  }
  const front = given.slice(0, 15).filter(({ text }) => text.length < 150);
  return isCall(front.map(({ text }) => text).join(' '), turns) ? blocks : null;
}

import type { Block } from './parsed-document';
import type { Paragraph } from './pieces';
import { sentencesOf } from './sentences';

const NAME = String.raw`Operator|\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|de|der|da)){1,3}`;
const ALONE = new RegExp(`^(${NAME}):?$`, 'u');
const WITH_ROLE = new RegExp(
  `^(${NAME})(?: (?:--?|[–—]) |, | \\()([^.?!]{2,100}?(?:\\b(?:Inc|Co|Corp|Ltd)\\.)?)\\)?:?$`,
  'u',
);
const SPEAKING = new RegExp(`^(${NAME})(?: (?:--?|[–—]) ([^:]{2,80})| \\(([^()]{2,80})\\))?: (.+)$`, 'u');
const PART =
  /^(?:contents|prepared remarks|questions? ?(?:-|and|&|-and-) ?answers?(?: session)?|(?:company |conference call |call )participants|presentation):?$/i;
const FEWEST_TURNS = 3;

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

/** A call's paragraphs, each with its speaker as the section. Null if the text is no transcript. */
export function blocksOfTranscript(given: readonly Said[]): Block[] | null {
  const lines = withRolesJoined(given);
  const roles = new Map<string, string>();
  const turns = new Map<string, number>();
  const blocks: Block[] = [];
  let speaker: string | null = null;
  for (const { text: line, page } of lines) {
    if (PART.test(line)) {
      speaker = null;
      continue;
    }
    const [, name, dashed, bracketed, words] =
      SPEAKING.exec(line) ?? WITH_ROLE.exec(line) ?? ALONE.exec(line) ?? [];
    const isSpeaker = name !== undefined && (words !== undefined || !/\p{Ll}{3}\.$/u.test(name));
    if (isSpeaker) {
      const role = dashed ?? bracketed;
      if (role) roles.set(name, role);
      speaker = name;
    }
    const text = isSpeaker ? words : line;
    if (!text || (speaker === null && text.length < 40)) continue;
    const section = speaker && [speaker, roles.get(speaker)].filter(Boolean).join(', ');
    if (speaker && section !== blocks.at(-1)?.section) turns.set(speaker, (turns.get(speaker) ?? 0) + 1);
    blocks.push({ page, section, heading: null, passages: sentencesOf(text) });
  }
  // Headings look like names too, but only speakers come back.
  const returns = [...turns.values()].reduce((sum, count) => sum + count - 1, 0);
  const isCall =
    turns.has('Operator') ||
    /\b(?:transcript|(?:earnings|conference) call)\b/i.test(
      given
        .slice(0, 15)
        .map(({ text }) => text)
        .join(' ')
        .slice(0, 600),
    );
  return (isCall && turns.size >= 2 && (returns > 0 || roles.size > 0 || turns.has('Operator'))) ||
    (returns >= FEWEST_TURNS && returns >= turns.size)
    ? blocks
    : null;
}

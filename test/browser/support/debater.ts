export const WRONG_RSI = '12.3';

/** A figure as the prompt's dossier gives it. */
export const quotedFact = (body, id: string) =>
  body.messages[0].content
    .split('\n')
    .find((line) => line.startsWith(`${id}: `))
    .split(' = ')[1];

export const roleOf = (body) =>
  /You are (?:the|a) (BULL|BEAR|JUROR)/.exec(body.messages.at(-1).content)?.[1].toLowerCase();

/** A scripted model for any seat. It quotes the close truly, and as the bear it misquotes the RSI. */
export function debaterReply(body, thesis?: string) {
  const role = roleOf(body);
  if (!role) return '{"ready":true}';
  const close = { facts: ['price.close'], claim: `The last close is ${quotedFact(body, 'price.close')}.` };
  if (role === 'juror') return JSON.stringify({ facts: close.facts, reason: close.claim, vote: 'bull' });
  const rsi = role === 'bear' ? WRONG_RSI : quotedFact(body, 'rsi.14');
  return JSON.stringify({
    thesis: thesis ?? `The ${role} has the better of these facts.`,
    points: [close, { facts: ['rsi.14'], claim: `The RSI is ${rsi}.`, why: 'Momentum tends to carry on.' }],
    wrongIf: 'The trend turns.',
    confidenceReason: 'The signals are mixed.',
    confidence: 0.7,
    position: 60,
  });
}

export const roundOf = (body) => Number(/, in round (\d+)\./.exec(body.messages.at(-1).content)?.[1]);

/** Writes the first sentences of a reply, and then nothing, so that a test can look at it half written. */
export const halfReply = (body, thesis?: string) =>
  ({ text: debaterReply(body, thesis).split('"wrongIf"')[0], breaks: 'stall' }) as const;

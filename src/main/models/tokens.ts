const PIECES = /([a-z]+)|([!-@[-`{-~]+)|\n+|([^\p{ASCII}]+)/giu;

/** A count without a tokenizer. It leans high on figures and punctuation, which tokenizers split finely. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [, word, figure, foreign] of text.matchAll(PIECES)) {
    if (word) tokens += Math.ceil(word.length / 7);
    else if (figure) tokens += Math.ceil(figure.length / 1.5);
    else if (foreign) tokens += Math.ceil(Buffer.byteLength(foreign) / 3);
    else tokens += 1;
  }
  return tokens;
}

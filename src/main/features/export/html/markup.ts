import { escapeUTF8 } from 'entities';
import { withoutControls } from '../plain-text';

/** Made by `markup`, so whatever else is put in a page is text. */
export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | readonly Content[];

function sourceOf(content: Content): string {
  if (content === false) return '';
  if (typeof content !== 'object') return escapeUTF8(withoutControls(String(content)));
  return 'source' in content ? content.source : content.map(sourceOf).join('');
}

/** A template that escapes what is put into it. Attribute values must be quoted. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: String.raw({ raw: parts }, ...contents.map(sourceOf)) };
}

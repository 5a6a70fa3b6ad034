import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { tidy } from '../pieces';

/** The body of a web page without its navigation and advertising; null if it has none. No script is run. */
export function articleOf(html: string): { html: string; title: string | null } | null {
  const { document } = parseHTML(html) as unknown as {
    document: ConstructorParameters<typeof Readability>[0];
  };
  const article = new Readability(document).parse();
  return article?.content ? { html: article.content, title: tidy(article.title ?? '') || null } : null;
}

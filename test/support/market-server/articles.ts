import type { Reply, Service } from './world';

const MENU = Array.from({ length: 20 }, (_, at) => `<li><a href="/topic/${at}">Topic ${at}</a></li>`).join(
  '',
);

/** A news page, with the menus and scripts that real ones have. `head` takes meta tags. */
export const articlePage = (title: string, paragraphs: string[], head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}<script>track('visit')</script></head><body>
  <div class="menu"><ul>${MENU}</ul></div>
  <article><h1>${title}</h1>${paragraphs.map((text) => `<p>${text}</p>`).join('')}</article>
  <div class="footer">Subscribe to our newsletter</div></body></html>`;

/** For the server's `services`: a site with these pages by path. It sets a cookie, and refuses whoever sends one. */
export const articleSite =
  (pages: Record<string, string | Reply>): Service =>
  (_world, path, _query, { headers }) => {
    if (headers.cookie || headers.authorization || headers['user-agent']?.includes('@'))
      return { status: 400, body: '' };
    const page = pages[path];
    if (page === undefined) return undefined;
    const reply = typeof page === 'string' ? { body: page } : page;
    return {
      ...reply,
      headers: { 'content-type': 'text/html', 'set-cookie': 'visitor=1', ...reply.headers },
    };
  };

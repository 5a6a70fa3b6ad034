import { describe, expect, it } from 'vitest';
import { fetchArticle } from '../../../../../src/main/sources/documents/fetch/article';
import { robotRules, robotsAllow } from '../../../../../src/main/sources/documents/fetch/robots';
import { textOf } from '../../../../../src/shared/message';
import { articlePage, articleSite } from '../../../../support/market-server/articles';
import { NOW, rig } from '../../company/rig';

const page = (head = '') => articlePage('Widgets sell', ['Sales of widgets rose.'], head);
const redirect = (location: string) => ({ status: 302, body: '', headers: { location } });

async function fetched(pages, other = {}) {
  const { server, services, drain } = await rig({
    services: { 'news.example': articleSite(pages), 'other.example': articleSite(other) },
  });
  const article = await fetchArticle('https://news.example/story', {
    ...services,
    env: { ROSTRUM_DATA_MIRROR: server.url },
  });
  return { ...article, why: 'missing' in article ? textOf(article.missing) : null, asked: drain() };
}

describe('fetchArticle', () => {
  it("follows a redirect with no cookie, asking each site's robots.txt first", async () => {
    const article = await fetched(
      { '/story': redirect('http://other.example/full#top') },
      { '/full': page() },
    );
    expect(article.asked).toEqual([
      'news.example/robots.txt',
      'news.example/story',
      'other.example/robots.txt',
      'other.example/full',
    ]);
    expect([article.url, Buffer.from(article.bytes).toString()]).toEqual([
      'https://other.example/full',
      page(),
    ]);
  });

  it.each([
    ['forbids it', 'User-agent: *\nDisallow: /sto', /does not let programs/],
    ['is refused', { status: 403, body: '' }, /did not say whether/],
    ['fails', { status: 503, body: '' }, /did not say whether/],
  ])('does not ask for the page if robots.txt %s', async (_, robots, why) => {
    const article = await fetched({ '/robots.txt': robots, '/story': page() });
    expect(article.why).toMatch(why);
    expect(article.asked).toEqual(['news.example/robots.txt']);
  });

  it.each([
    ['noarchive', page('<meta content="index, NOARCHIVE" name="robots">'), /not be stored/],
    ['a header', { body: page(), headers: { 'x-robots-tag': 'noarchive' } }, /not be stored/],
    [
      'a paywall',
      page('<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>'),
      /subscribers/,
    ],
    ['a refusal', { status: 402, body: page() }, /HTTP 402/],
    ['a film', { body: 'x', headers: { 'content-type': 'video/mp4' } }, /other than a web page/],
    ['its size', 'x'.repeat(4 * 2 ** 20 + 1), /limit of 4 MB/],
    ['a loop', redirect('/story'), /too many times/],
  ])('leaves a page out for %s', async (_, story, why) => {
    expect((await fetched({ '/story': story })).why).toMatch(why);
  });

  it.each([
    [
      '<meta name="robots" content="max-image-preview:none"><meta property="article:published_time" content="2025-03-01T09:00:00-05:00">',
      '2025-03-01T14:00:00.000Z',
    ],
    [
      '<meta property="article:published_time" content="2025-03-01T09:00:00Z"><script type="application/ld+json">{"dateModified":"2025-03-05T10:00:00Z"}</script>',
      '2025-03-05T10:00:00.000Z',
    ],
    ['<meta property="article:modified_time" content="2025-03-05">', '2025-03-06T12:00:00.000Z'],
    ['<meta property="article:modified_time" content="last Tuesday">', NOW],
    ['', NOW],
  ])('dates a page by its last change, or else from now: %s', async (head, changedAt) => {
    expect(new Date((await fetched({ '/story': page(head) })).changedAtMs).toISOString()).toBe(changedAt);
  });
});

it.each([
  ['User-agent: *\nDisallow: /\n\nUser-agent: Other\nUser-agent: Rostrum\nDisallow: /paid', '/news', true],
  ['User-agent: Rostrum\nDisallow: /\nUser-agent: *\nDisallow:', '/news', false],
  ['User-agent: *\r\nDisallow: /news # all\r\nAllow: /news/free', '/news/free/1', true],
  ['User-agent: *\nDisallow: /*?print=*$', '/a?print=1', false],
  ['User-agent: *\nDisallow: /*.pdf$', '/a.pdf.html', true],
  ['User-agent: *\nDisallow: /börse', '/börse/1', false],
])('reads %j for %s', (robots, path, isAllowed) => {
  expect(robotsAllow(robotRules(robots), new URL(path, 'https://news.example'))).toBe(isAllowed);
});

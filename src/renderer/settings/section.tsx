import { useEffect, useState, type ReactNode } from 'react';
import { linkTo, useRoute } from '../route';

interface SectionProps {
  title: string;
  about: string;
  children: ReactNode;
}

export function Section({ title, about, children }: SectionProps): ReactNode {
  return (
    <section className="section" aria-label={title} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </header>
      <div className="card">{children}</div>
    </section>
  );
}

const SECTIONS = '.settings .section';
/** A section is the current one while it crosses this band near the top of the window. */
const READING_BAND = '-12% 0px -84%';

const sections = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(SECTIONS)];
const titleOf = (section: Element): string => section.ariaLabel ?? '';
const slugOf = (title: string): string => title.toLowerCase().replaceAll(' ', '-');

function jumpTo(slug: string | null): void {
  const section = sections().find((one) => slugOf(titleOf(one)) === slug);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

/** Read from the page, since each feature brings its own sections. `#/settings/tax-profile` opens at one. */
export function SectionLinks(): ReactNode {
  const { first: wanted } = useRoute();
  const [titles, setTitles] = useState<string[]>([]);
  const [current, setCurrent] = useState<string>();
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        setTitles(sections().map(titleOf));
        const reached = entries.find(({ isIntersecting }) => isIntersecting);
        if (reached) setCurrent(titleOf(reached.target));
      },
      { rootMargin: READING_BAND },
    );
    for (const section of sections()) observer.observe(section);
    return () => observer.disconnect();
  }, []);
  useEffect(() => jumpTo(wanted), [wanted]);
  return (
    <nav aria-label="Parts of the settings">
      {titles.map((title) => (
        <a
          key={title}
          href={linkTo('settings', slugOf(title))}
          aria-current={title === (current ?? titles[0]) ? 'location' : undefined}
          // The address does not change when the same link is followed twice.
          onClick={() => jumpTo(slugOf(title))}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

import type { ReactNode } from 'react';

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

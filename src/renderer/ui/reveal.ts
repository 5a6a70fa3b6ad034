/** Takes the reader, and the keyboard, to an element that has a `tabIndex`. */
export function reveal(id: string): void {
  const element = document.getElementById(id);
  element?.scrollIntoView({ block: 'center' });
  element?.focus();
}

// Builds the overlay's elements. Strings only ever become text, and no markup is parsed.

type Tags = HTMLElementTagNameMap

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: (Element | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

/** An `<input>`, because the game ignores every key that is pressed in one, which is not so for a `<button>`. */
export function button(label: string, title: string, onclick: () => void): HTMLInputElement {
  return element('input', { type: 'button', value: label, title, onclick })
}

/** Leaves equal text alone, which spares a layout and keeps a selection in it. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

export const formatCount = (count: number): string => count.toLocaleString('en')

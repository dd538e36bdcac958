export function appendDiv(parent: Element, className: string): HTMLDivElement {
  return parent.appendChild(Object.assign(document.createElement('div'), { className }))
}

export function appendSvg<Tag extends keyof SVGElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = '',
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag)
  element.setAttribute('class', className)
  return parent.appendChild(element)
}

/** Setting an attribute to the value that it has would still repaint the element. */
export function setAttribute(element: Element, name: string, value: string): void {
  if ((element.getAttribute(name) ?? '') !== value) element.setAttribute(name, value)
}

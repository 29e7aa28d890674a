/** The element that a selector names, which must be there and of that type. */
export function find<T extends Element>(type: new () => T, selector: string, within: ParentNode = document): T {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} at ${selector}`);
}

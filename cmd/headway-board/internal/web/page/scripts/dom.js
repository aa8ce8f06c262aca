// Building elements, and bringing the page up to date without disturbing it.
// Text only ever becomes text nodes: nothing here parses markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {string | number | boolean | undefined | ((event: Event) => unknown)} Prop */

const handlers = /** @type {const} */ (['onclick', 'onchange', 'oninput', 'onsubmit'])

/**
 * Makes an element. Two attributes mean something to `morph`: `data-key` tells
 * siblings apart, and `data-value` is what a control must show.
 * @param {string} name a tag and its classes, such as "p.muted"
 * @param {Record<string, Prop>} [props] attributes and handlers
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function h(name, props = {}, ...children) {
  const [tag = '', ...classes] = name.split('.')
  const element = document.createElement(tag)
  if (classes.length > 0) element.className = classes.join(' ')
  for (const [key, value] of Object.entries(props)) {
    if (typeof value === 'function') Object.assign(element, { [key]: value })
    else if (value !== false && value !== undefined) setAttribute(element, key, value === true ? '' : String(value))
  }
  element.append(...children.flat().filter((child) => child !== false && child !== undefined))
  return element
}

/** @param {Element} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  // The content security policy allows styles only through the object model.
  if (name === 'style' && element instanceof HTMLElement) element.style.cssText = value
  else element.setAttribute(name, value)
}

/** @param {string} id of an element of index.html @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * Makes an element's children like the given ones. The nodes that stay are kept,
 * and with them the focus, the selection and whatever has been typed.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function morph(parent, children) {
  const focused = document.activeElement
  morphChildren(parent, h('div', {}, children))
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true })
}

/** @param {Node} node @returns {string} */
function kindOf(node) {
  return node instanceof HTMLElement ? `${node.nodeName} ${node.className} ${node.dataset.key ?? ''}` : node.nodeName
}

/** @param {Element} parent @param {Element} model */
function morphChildren(parent, model) {
  const spare = [...parent.childNodes]
  const wanted = [...model.childNodes].map((node) => {
    const kind = kindOf(node)
    const at = spare.findIndex((old) => kindOf(old) === kind)
    const [kept] = at < 0 ? [] : spare.splice(at, 1)
    return kept ? morphNode(kept, node) : node
  })
  for (const node of spare) node.remove()
  for (const [i, node] of wanted.entries()) {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null)
  }
}

/** @param {ChildNode} node @param {ChildNode} model @returns {ChildNode} */
function morphNode(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue
    return node
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name)
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) setAttribute(node, name, value)
  }
  morphChildren(node, model)
  if (node instanceof HTMLElement && model instanceof HTMLElement) {
    for (const name of handlers) Object.assign(node, { [name]: model[name] })
  }
  if (node instanceof HTMLSelectElement || (node instanceof HTMLInputElement && node !== document.activeElement)) {
    const { value = node.value } = node.dataset
    if (node.value !== value) node.value = value
  }
  return node
}

/** @param {Event} event on an input or a select @returns {string} */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value
}

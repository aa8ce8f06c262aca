const paths = {
  sessions: 'M3 12h4l3-8 4 16 3-8h4',
  tasks: 'M4 6l1.5 1.5L8 5M4 12.5L5.5 14 8 11.5M12 6h8M12 13h8M12 19h8M5 19h2',
  activity: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2',
  plans: 'M4 6h7M8 12h9M14 18h6',
  pace: 'M5 19a9 9 0 1 1 14 0M12 14l4-5',
  settings: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5',
  check: 'M6 12.5l4 4 8-9',
  close: 'M6 6l12 12M18 6L6 18',
  plus: 'M12 5v14M5 12h14',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  warning: 'M12 4l9 16H3zM12 10v4M12 17v.1',
}

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name @returns {SVGElement} a picture that screen readers pass over */
export function icon(name) {
  const namespace = 'http://www.w3.org/2000/svg'
  const svg = document.createElementNS(namespace, 'svg')
  svg.setAttribute('viewBox', '0 0 24 24')
  svg.setAttribute('aria-hidden', 'true')
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', paths[name])
  return svg
}

import type { Elements, RenderElement, RenderSurface } from 'claude-code'
import type { Piece } from './protocol'

/** Makes the host's elements of the rows that the core laid out. */
export function mount(elements: Elements[RenderSurface], rows: Piece[][], press: (key: string) => void): RenderElement[] {
  const { Box, Button, Progress, Text } = elements
  const elementOf = ({ text, color, bold, key, hotkey, plain, cells, percent = 0 }: Piece): RenderElement => {
    if (key) return Button({ key, label: text, hotkey, plain, dimColor: plain, onPress: () => press(key) })
    if (cells) return Box({ minWidth: cells, children: Progress({ label: 'Plan', value: percent, max: 100, valueText: text, color }) })
    return Text({ color, bold, children: text })
  }
  // The texts of a row are one element, so that it is read out and cut as a whole.
  return rows.map(pieces => {
    const runs: Piece[][] = []
    for (const piece of pieces) {
      const run = runs.at(-1)
      if (run?.every(isText) && isText(piece)) run.push(piece)
      else runs.push([piece])
    }
    const children = runs.flatMap(run => (run.every(isText) ? Text({ wrap: 'truncate-end', children: run.map(elementOf) }) : run.map(elementOf)))
    return Box({ children })
  })
}

function isText(piece: Piece): boolean {
  return !piece.key && !piece.cells
}

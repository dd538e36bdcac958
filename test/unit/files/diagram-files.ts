import { deflateRawSync } from 'node:zlib'

const geometry = (x, y, width, height) =>
  `<mxGeometry x="${x}" y="${y}" width="${width}" height="${height}" as="geometry"/>`
export const vertex = (id, style, box: [number, number, number, number], value = id, parent = '1') =>
  `<mxCell id="${id}" value="${value}" style="${style}" vertex="1" parent="${parent}">${geometry(...box)}</mxCell>`
export const edge = (id, source, target, style = '', inner = '') =>
  `<mxCell id="${id}" value="${id}" style="${style}" edge="1" parent="1" source="${source}" target="${target}">` +
  `<mxGeometry relative="1" as="geometry">${inner}</mxGeometry></mxCell>`
export const model = (...cells: string[]) =>
  `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>${cells.join('\n')}</root></mxGraphModel>`
export const packed = (xml: string) => deflateRawSync(encodeURIComponent(xml)).toString('base64')
export const mxfile = (...pages: string[]) =>
  `<mxfile>${pages.map((page, index) => `<diagram name="Page ${index + 1}">${page}</diagram>`).join('')}</mxfile>`

export const DRAWIO = model(
  edge(
    'reads',
    'api',
    'db',
    'edgeStyle=orthogonalEdgeStyle;endArrow=ERmany',
    '<Array as="points"><mxPoint x="170" y="400"/></Array>',
  ),
  vertex('Cloud', 'swimlane;startSize=30', [100, 100, 600, 400]),
  vertex('Zone', 'container=1', [10, 50, 300, 200], 'Zone', 'Cloud'),
  vertex(
    'api',
    'rounded=1;html=1;whiteSpace=wrap',
    [10, 10, 100, 60],
    '&lt;b&gt;Größe&lt;/b&gt;&lt;br&gt;&amp;lt;v2&amp;gt;',
    'Zone',
  ),
  vertex('db', 'shape=cylinder3;fillColor=light-dark(#DAE8FC,#111111)', [400, 250, 100, 100], 'db', 'Cloud'),
  vertex('Balancer', 'shape=mxgraph.aws4.elb', [800, 100, 120, 80]),
  edge('calls', 'Balancer', 'api', 'exitX=0;exitY=0.5'),
)

const shape = (id, type, x, y, props, rest = {}) => ({
  ...{ typeName: 'shape', id, type, x, y, rotation: 0, parentId: 'page:1', index: id, props, ...rest },
})
const bold = { type: 'text', text: 'Bold', marks: [{ type: 'bold' }] }
/** The point (1, 2) in whole floats, then a step of (2, 1) in half floats. */
const FLAT_PATH = Buffer.from([0, 0, 0x80, 0x3f, 0, 0, 0, 0x40, 0, 0x40, 0, 0x3c]).toString('base64')

export const TLDRAW = JSON.stringify({
  tldrawFileFormatVersion: 1,
  records: [
    { typeName: 'page', id: 'page:1', name: 'One', index: 'a1' },
    shape('a', 'frame', 100, 100, { w: 600, h: 400, name: 'Plan' }),
    shape(
      'b',
      'geo',
      20,
      30,
      {
        geo: 'cloud',
        w: 200,
        h: 100,
        richText: { type: 'doc', content: [{ type: 'paragraph', content: [bold] }] },
      },
      { parentId: 'a' },
    ),
    shape('c', 'note', 900, 0, { text: 'Old words', color: 'light-blue' }),
    shape('d', 'arrow', 0, 0, {
      text: 'next',
      start: { type: 'binding', boundShapeId: 'b' },
      end: { x: 5, y: 5 },
    }),
    { typeName: 'binding', fromId: 'd', toId: 'c', props: { terminal: 'end', isPrecise: false } },
    shape('e', 'draw', 1000, 1000, { segments: [{ path: FLAT_PATH, dim: 2 }] }),
    shape('f', 'line', 0, 700, {
      points: { a: { index: 'a1', x: 0, y: 0 }, b: { index: 'a2', x: 90, y: 0 } },
    }),
    shape('g', 'image', 0, 900, { w: 10, h: 10, assetId: 'remote' }),
    { typeName: 'asset', id: 'remote', props: { src: 'https://example.invalid/cat.png' } },
  ],
})

const style = { color: 'red', size: 'small' }
export const OLD_TLDRAW = JSON.stringify({
  document: {
    pages: {
      page: {
        shapes: {
          a: {
            id: 'a',
            type: 'ellipse',
            point: [0, 0],
            radius: [100, 50],
            label: 'Round',
            childIndex: 1,
            style,
          },
          b: {
            id: 'b',
            type: 'draw',
            point: [400, 0],
            points: [
              [0, 0, 0.5],
              [30, 40, 0.5],
            ],
            childIndex: 2,
            style,
          },
          c: {
            ...{
              id: 'c',
              type: 'arrow',
              point: [300, 300],
              childIndex: 3,
              style,
              decorations: { end: 'arrow' },
            },
            handles: { start: { point: [0, 0] }, end: { point: [1, 1], bindingId: 'tie' } },
          },
        },
        bindings: { tie: { toId: 'a', point: [0.5, 0.5] } },
      },
    },
  },
})

export const CANVAS = JSON.stringify({
  nodes: [
    { id: 'a', type: 'text', x: 20, y: 20, width: 200, height: 100, text: '# Aim\nShip **it**', color: '4' },
    { id: 'g', type: 'group', x: 0, y: 0, width: 300, height: 200, label: 'Now' },
    { id: 'b', type: 'link', x: 500, y: 20, width: 300, height: 100, url: 'javascript:alert(1)' },
  ],
  edges: [{ id: 'e', fromNode: 'a', fromSide: 'right', toNode: 'b', label: 'then' }],
})

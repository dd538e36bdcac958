import { t } from '../../language/translate'
import { closedShape, polygon } from './closed-shape'

export const diamond = closedShape({
  name: () => t('Diamond'),
  outline: polygon([0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]),
  labelArea: { x: 0.2, y: 0.25, width: 0.6, height: 0.5 },
  hasCorners: true,
})

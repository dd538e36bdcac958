import { t } from '../../language/translate'
import { closedShape, polygon } from './closed-shape'

export const triangle = closedShape({
  name: () => t('Triangle'),
  outline: polygon([0.5, 0], [1, 1], [0, 1]),
  labelArea: { x: 0.225, y: 0.45, width: 0.55, height: 0.55 },
  hasCorners: true,
})

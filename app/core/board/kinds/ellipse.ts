import { t } from '../../language/translate'
import { traceEllipse } from '../geometry/path'
import { closedShape } from './closed-shape'

const INSET = (1 - Math.SQRT1_2) / 2

export const ellipse = closedShape({
  name: () => t('Ellipse'),
  outline: ({ width, height }, path) =>
    traceEllipse(path, { x: width / 2, y: height / 2 }, width / 2, height / 2),
  labelArea: { x: INSET, y: INSET, width: Math.SQRT1_2, height: Math.SQRT1_2 },
  hasCorners: false,
})

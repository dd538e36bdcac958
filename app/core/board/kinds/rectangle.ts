import { t } from '../../language/translate'
import { boxOutline, closedShape } from './closed-shape'

export const rectangle = closedShape({
  name: () => t('Rectangle'),
  outline: boxOutline,
  labelArea: { x: 0, y: 0, width: 1, height: 1 },
  hasCorners: true,
})

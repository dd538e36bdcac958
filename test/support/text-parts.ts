import { arrowTidying } from '../../app/core/board/board-contents'
import { whenAssetsLoaded } from '../../app/core/board/drawing/pending-assets'
import { arrangedForms } from '../../app/core/board/kinds/arranged'
import { ruledPaper } from '../../app/core/board/kinds/frame'
import { stencilForms } from '../../app/core/board/kinds/stencil'
import { formattedText } from '../../app/core/board/text/text-block'
import { unicodeBreaks } from '../../app/core/board/text/wrap'

// A part that arrived in the middle of a simulated history would lay its boards out again at no set time.
formattedText()
unicodeBreaks()
stencilForms()
ruledPaper()
arrowTidying()
arrangedForms()
await whenAssetsLoaded()

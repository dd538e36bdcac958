import { describeFailure } from '../../core/storage/failure'
import { toast } from '../kit/toasts'

export function showFailure(error: unknown): void {
  toast(describeFailure(error), { tone: 'error' })
}

import { addToShellSlot } from '../../shell/slots';
import AuditStatus from './AuditStatus.vue';

export default function setUpAudit(): void {
  addToShellSlot('status', AuditStatus);
}

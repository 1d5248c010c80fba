import { History } from '../../shell/history';
import type { Listing } from './store';
import type { Work } from './work';

/** One work, its steps, and how it stands with the store. */
export class Sheet extends History<Work> {
  /** Its place in the list of kept works, which it gets when it is first edited. */
  listing: Listing | undefined;
  /** The work as the store has it. */
  kept: Work | undefined;

  constructor(work: Work, listing?: Listing) {
    super(work);
    this.listing = listing;
    this.kept = listing && work;
  }

  get isEdited(): boolean {
    return this.listing !== undefined || this.past.length + this.future.length > 0;
  }
}

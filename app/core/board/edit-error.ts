/** An edit was refused, and changed nothing. The message is for the person who tried it. */
export class EditError extends Error {}

/* What clml-check prints for the library to read: lines of the mark, a letter and a text. Only the
 * last line counts, so a crash leaves the name of the check that was running. */
#ifndef SELFTEST_PROTOCOL_H
#define SELFTEST_PROTOCOL_H

#define SELFTEST_MARK "\nclml-check: "

enum {
    SELFTEST_RUNNING = 'R',   /* With the check's name. */
    SELFTEST_PASSED = 'P',    /* All of the module's checks. */
    SELFTEST_FAILED = 'F',    /* With what differs. */
    SELFTEST_UNDECIDED = 'U', /* With a cause that may be temporary, such as a full card. */
};

enum {
    SELFTEST_SECONDS = 600 /* For one check, with its compiling. SIGALRM then ends the program. */
};

#endif

/* Replaces JBIG-KIT, which is under the GPL, beside the wheel's libtiff. Decoding fails with a
 * message, and libclml never encodes JBIG. No argument is read, so none is declared. */

const char *jbg_strerror(void);
int jbg_dec_in(void);

const char *jbg_strerror(void)
{
    return "the wheel cannot read JBIG: install libclml from its source";
}

int jbg_dec_in(void)
{
    return -1;
}

#define FAILS_TOO(name) int name(void) __attribute__((alias("jbg_dec_in")))
FAILS_TOO(jbg_dec_free);
FAILS_TOO(jbg_dec_getimage);
FAILS_TOO(jbg_dec_getsize);
FAILS_TOO(jbg_dec_init);
FAILS_TOO(jbg_enc_free);
FAILS_TOO(jbg_enc_init);
FAILS_TOO(jbg_enc_out);
FAILS_TOO(jbg_newlen);

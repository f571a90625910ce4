#include "cc/common/token.h"

bool cc_is_any(const CcToken *token, const char *const *texts)
{
    if (token->kind != CC_TOKEN_NAME && token->kind != CC_TOKEN_PUNCTUATION)
        return false;
    for (; *texts; texts++)
        if (token->text[0] == **texts && strcmp(token->text, *texts) == 0)
            return true;
    return false;
}

static bool follows_join(const CcFile *file, const char *at)
{
    return file->joins && file->joins[at - file->text] > 0;
}

CcLine cc_line_of(const CcToken *token)
{
    const CcFile *file = token->file;
    const char *start = token->at;
    while (start > file->text && start[-1] != '\n' && !follows_join(file, start))
        start--;
    const char *end = token->at;
    bool is_continued = false;
    while (*end != '\n' && *end != '\0' && !is_continued) {
        end++;
        is_continued = follows_join(file, end);
    }
    return (CcLine){start, (int)(end - start), is_continued};
}

/* os8's end of the socket to the window: see protocol.h. Once the window is open, nothing here waits. */
#pragma once

#include <glib.h>

#include "panel/protocol.h"

typedef struct {
    int fd; /* -1 once the window has gone */
    uint32_t views_sent, views_shown;
} Link;

/* If the window itself fails, it has said why, and `error` is not set. */
bool link_open(Link *link, const PanelControls *controls, GError **error);
void link_close(Link *link);

/* False if there is no news of the controls. */
bool link_receive(Link *link, PanelControls *controls);
void link_send(Link *link, const PanelView *view);

static inline bool link_wants_view(const Link *link)
{
    return link->fd >= 0 && link->views_shown == link->views_sent;
}

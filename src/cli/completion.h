// Scripts with which shells complete commands, options and templates, and else file names.
#pragma once

#include "base/text.h"

void completion_bash(Text *out);
void completion_zsh(Text *out);
void completion_fish(Text *out);

// Every key table of a scene, for the reference and the JSON Schema that are made from them.
#pragma once

#include "keys/table.h"

typedef ARRAY(const KeyTable *) KeyTables;

// Each is followed by the tables that its keys use.
KeyTables catalog_tables(void);
// Whether it is the table of a type of object.
bool catalog_is_object(const KeyTable *table);

// Markdown.
void catalog_reference(Text *out);
// JSON Schema, draft 7.
void catalog_schema(Text *out);

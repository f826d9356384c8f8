"""Item models. They sort and filter themselves, which is far faster than a proxy."""

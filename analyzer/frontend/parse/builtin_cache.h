// Keeps the overloads of OpenCL's built-ins from one call to the next. Only the C++ files can
// include this.
#pragma once

#include <clang/Sema/Lookup.h>

inline bool is_rare_vector(clang::QualType type)
{
    const auto *vector = type->getAs<clang::VectorType>();
    if (!vector)
        return false;
    const clang::QualType element = vector->getElementType();
    return vector->getNumElements() > 4 ||
           !(element->isSpecificBuiltinType(clang::BuiltinType::Float) ||
             element->isSpecificBuiltinType(clang::BuiltinType::Int) ||
             element->isSpecificBuiltinType(clang::BuiltinType::UInt));
}

inline bool is_rare_image(clang::QualType type)
{
    return type->isImageType() && !type->isOCLImage2dROType() && !type->isOCLImage2dWOType() &&
           !type->isOCLImage3dROType();
}

template <typename Test> bool has_parameter(const clang::NamedDecl *overload, Test test)
{
    return llvm::any_of(llvm::cast<clang::FunctionDecl>(overload)->parameters(),
                        [&](const clang::ParmVarDecl *one) { return test(one->getType()); });
}

// Most overloads are for types that few programs use, and each call is held against all. To leave
// those out can turn a call into an error, but cannot change what it means: no image or vector
// converts to another, and a scalar prefers an overload for scalars. Pointers do convert.
inline void drop_rare_overloads(std::vector<clang::NamedDecl *> &overloads)
{
    size_t scalar_count = 0;
    for (const clang::NamedDecl *overload : overloads) {
        if (has_parameter(overload, [](clang::QualType type) { return type->isPointerType(); }))
            return;
        scalar_count += !has_parameter(overload, [](clang::QualType type) {
            return type->isVectorType() || type->isImageType();
        });
    }
    std::vector<clang::NamedDecl *> kept;
    llvm::copy_if(overloads, std::back_inserter(kept), [&](const clang::NamedDecl *overload) {
        return !has_parameter(overload, scalar_count > 1 ? is_rare_vector : is_rare_image);
    });
    // Clang would call the only one by C's laxer rules.
    if (kept.size() > 1)
        overloads = std::move(kept);
}

// Clang declares all overloads of a built-in, often a hundred, anew at each call. Within a body its
// own lookup is turned off, and this one keeps what that would give.
class BuiltinCache : public clang::ExternalSemaSource
{
  public:
    BuiltinCache(clang::LangOptions &options, bool drops)
        : language(options), drops_rare_overloads(drops)
    {
    }

    void take_over(bool is_in_body)
    {
        language.DeclareOpenCLBuiltins = !is_in_body;
    }

    void forget()
    {
        overloads.clear();
    }

    bool LookupUnqualified(clang::LookupResult &result, clang::Scope * /*scope*/) override
    {
        if (language.DeclareOpenCLBuiltins)
            return false;
        if (result.getLookupKind() == clang::Sema::LookupRedeclarationWithLinkage)
            return declare(result);
        if (result.getLookupKind() != clang::Sema::LookupOrdinaryName ||
            result.isForRedeclaration())
            return false;
        const auto [known, is_first] = overloads.try_emplace(result.getLookupName());
        if (is_first) {
            clang::LookupResult fresh(result.getSema(), result.getLookupName(), {},
                                      clang::Sema::LookupOrdinaryName);
            declare(fresh);
            known->second.assign(fresh.begin(), fresh.end());
            if (drops_rare_overloads)
                drop_rare_overloads(known->second);
        }
        for (clang::NamedDecl *overload : known->second)
            result.addDecl(overload, clang::AS_none);
        result.resolveKind();
        return !known->second.empty();
    }

  private:
    bool declare(clang::LookupResult &result)
    {
        // Those of Clang's other built-ins must stay undeclared where it has not asked for them.
        const clang::IdentifierInfo *name = result.getLookupName().getAsIdentifierInfo();
        const clang::Builtin::Context &others = result.getSema().Context.BuiltinInfo;
        if (!name ||
            (name->getBuiltinID() && !others.isPredefinedLibFunction(name->getBuiltinID())))
            return false;
        take_over(false);
        const bool is_found = result.getSema().LookupBuiltin(result);
        take_over(true);
        return is_found;
    }

    clang::LangOptions &language;
    bool drops_rare_overloads;
    llvm::DenseMap<clang::DeclarationName, std::vector<clang::NamedDecl *>> overloads;
};
